"""The routes that browsers use. Each works as a plain form or link, and with htmx."""
