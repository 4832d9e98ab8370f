"""The four models that come with Shearwise."""
