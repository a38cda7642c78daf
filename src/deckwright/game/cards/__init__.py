"""Turns `cards`, `edit` and `roles` into finished cards."""
