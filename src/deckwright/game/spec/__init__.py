"""The keys that a game file may have, as pydantic models."""
