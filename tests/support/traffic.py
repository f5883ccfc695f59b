"""What a page downloaded, and what that weighs."""

BEFORE_PLAYABLE = """() => {
    const [{ startTime }] = performance.getEntriesByName("nullroute:playable");
    return performance.getEntriesByType("resource")
        .filter((entry) => entry.startTime < startTime)
        .map((entry) => new URL(entry.name).pathname.slice(1));
}"""


def fetched_before_playable(page):
    return ["index.html", *page.evaluate(BEFORE_PLAYABLE)]


def megabytes(site, names, suffix):
    """Each file as its compressed copy with this suffix, where it has one."""
    return sum(len(site.get(name + suffix) or site.get(name, b"")) for name in names) / 1e6
