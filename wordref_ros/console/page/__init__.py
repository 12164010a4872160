"""The static files of the page. They are a package so that every installer ships them."""
