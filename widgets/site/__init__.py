"""The Sphinx extension that _config.yml names: panels, rules in place, and the front page."""
