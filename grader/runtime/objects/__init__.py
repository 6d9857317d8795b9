"""Lets two processes use each other's objects: a test suite in one, a student's program in the other.

Data is copied, and `containers` keeps the copies in sync. Any other object stays where it is, and the other
process gets one of the `proxies`. `link` is one end of the connection.
"""
