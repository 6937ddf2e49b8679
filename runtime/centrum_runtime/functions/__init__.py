"""What SQL cannot say. Each module is one SQL function of the same name."""
