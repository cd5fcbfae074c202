from support.browser import page, phone  # noqa: F401
from support.static_site import host, new_page, site  # noqa: F401
