"""What a user can do. Each function is one transaction, one undo step and one notice."""
