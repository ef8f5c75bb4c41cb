from axe_playwright_python.sync_playwright import Axe


def serious_faults(page, selector="html"):
    """What axe-core calls serious or critical, as (rule, element, why)."""
    found = Axe().run(page, context=selector).response["violations"]
    return {
        (fault["id"], node["html"][:160], node["failureSummary"][:260])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    }
