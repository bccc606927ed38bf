"""What all checks share: declaring one, running programs, building libraries and reporting."""
