"""The application. Private: nothing here is part of the public Python API."""
