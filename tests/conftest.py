from hypothesis import settings

# Seeded and quick: a failure here is one that everybody sees.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
