"""Gymnasium specs that users have stored name this module."""

from hearts_agents.gym.vector import HeartsVectorEnv

__all__ = ["HeartsVectorEnv"]
