"""The page of `stsframe review`: its server, and the session behind it."""
