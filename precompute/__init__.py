"""The science: settings in, tables out. Knows no HTML."""
