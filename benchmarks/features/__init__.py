"""Each feature through each interface. Libraries are imported where they are used, so that the
window’s process holds only what it would for a user."""
