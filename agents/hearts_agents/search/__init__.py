"""Bots that sample the hidden cards and roll each candidate out, and the advice that they give."""
