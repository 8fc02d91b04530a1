"""A function for each section of the page. One that has no blocks, or only empty ones, is left out."""

from .attribution import attribution
from .audience import brands, devices_and_countries
from .bridge import bridge
from .channels import channels
from .checks import checks
from .cohorts import cohorts
from .content import funnels, pages
from .daily import daily
from .headline import headline
from .shop import shop

SECTIONS = (
    headline,
    daily,
    channels,
    brands,
    devices_and_countries,
    pages,
    funnels,
    shop,
    attribution,
    cohorts,
    bridge,
    checks,
)
