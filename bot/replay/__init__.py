"""Pictures of an episode and of its fishers."""
