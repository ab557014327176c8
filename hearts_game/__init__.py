"""The game that people play. It is no part of the public interface, and may change in any release."""
