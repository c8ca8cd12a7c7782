"""What every reader needs to turn raw values into a record."""
