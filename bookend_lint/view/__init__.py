"""The page on which a person sees what the assistant believes."""

from bookend_lint.view.page import view
