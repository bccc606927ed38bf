"""What the long checks of capture lists and linking share."""
