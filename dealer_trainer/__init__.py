"""Drills for poker dealers in seven-card stud and its variants."""

import zoneinfo

# Time zones come from the tzdata package alone. Python would prefer the system's, which may be years old.
zoneinfo.reset_tzpath(to=())
zoneinfo.ZoneInfo.clear_cache()
