"""Where every project of this user keeps downloaded wheels, their compiled forms and packed assets."""

from platformdirs import user_cache_path

FOLDER = user_cache_path("livelesson")
