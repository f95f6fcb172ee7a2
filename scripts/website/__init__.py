"""The course as plain files that run in a browser. docs/site.md explains the choices."""
