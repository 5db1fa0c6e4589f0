"""What every route shares: sign-in, errors, JSON and the OpenAPI document."""
