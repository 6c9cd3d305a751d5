"""Speed, measured beside baselines. Run it with make bench."""
