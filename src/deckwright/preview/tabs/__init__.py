"""What the tabs beside the cards show."""
