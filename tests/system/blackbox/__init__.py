"""Running the real binary and playing against it, for `crash.py` and the system tests."""
