"""A person as an immutable value: their results, their rating, and the codes that lead to them."""
