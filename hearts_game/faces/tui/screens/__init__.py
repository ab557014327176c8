"""The screens. They know the application only as a `BaseApp`."""
