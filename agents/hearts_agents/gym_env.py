"""Gymnasium specs that users have stored name this module."""

from hearts_agents.gym.single import HeartsGymEnv

__all__ = ["HeartsGymEnv"]
