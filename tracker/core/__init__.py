"""What every rule system shares: things, pools, effects, time, turns and the rulebook."""
