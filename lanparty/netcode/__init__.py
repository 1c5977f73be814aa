"""What makes play feel local: the timeline, the clock and prediction."""
