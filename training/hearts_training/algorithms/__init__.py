"""One file an algorithm. Each uses only the public interface, as yours would."""
