"""The compiled rules engine. Private: kernels trust their arguments, so callers check them first."""
