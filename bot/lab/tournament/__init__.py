"""Many headless episodes: a plan, its folder, two ways to play it, and what it came to."""
