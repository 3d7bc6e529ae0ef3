"""What a screen must do on a phone, as Chromium measures it. Each check lists what is wrong."""

PHONE = {"width": 375, "height": 667}
SMALLEST_TEXT, SMALLEST_TARGET, IN_VIEW = 12, 44, 560
ESSENTIALS = (
    ".kt-stage .kt-sentence, .kt-lead",
    ".kt-picture",
    ":is(.kt-button, [role=button]):is(.kt-main, .kt-choice)",
)
"""The prompt, the picture and the main buttons."""

_TOOLS = """
  document.getAnimations().forEach((motion) => motion.finish());
  const seen = (el) => el.checkVisibility({ visibilityProperty: true, opacityProperty: true })
    && el.getClientRects().length && !el.closest(".kt-unseen, desc, option");
  const all = (selector) => [...screen.querySelectorAll(selector)].filter(seen);
  const name = (el) => `'${(el.ariaLabel || el.textContent || el.tagName).trim().slice(0, 40)}'`;
"""
_TEXT = """
  const speaks = (el) => el.matches("select, [type=text]")
    || [...el.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  return all("*").filter(speaks).flatMap((el) => {
    const { a, b } = el.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(el).fontSize) * Math.hypot(a, b);
    return size < limit - 0.05 ? [`${name(el)} is ${size.toFixed(1)} px`] : [];
  });
"""
_TARGETS = """
  const targets = "a[href]:not(.kt-term), button, summary, input, select, textarea, "
    + "[role=button], [data-action]:not(form)";
  return all(targets).filter((el) => el.closest(parts[0])).flatMap((el) => {
    const { width, height } = (el.closest("label") ?? el).getBoundingClientRect();
    const size = `${width.toFixed(1)} by ${height.toFixed(1)} px`;
    return Math.min(width, height) < limit - 0.05 ? [`${name(el)} is ${size}`] : [];
  });
"""
_VIEW = """
  const frame = screen.getBoundingClientRect();
  const outside = (el) => {
    const { bottom, right } = el.getBoundingClientRect(), down = Math.round(bottom - frame.top);
    if (right > frame.right + 1) return [`${name(el)} runs off the side`];
    return down > limit ? [`${name(el)} ends ${down} px down`] : [];
  };
  return parts.flatMap((part) => (all(part).length ? all(part).flatMap(outside) : `no ${part}`));
"""


def _measure(screen, check, limit, parts=()):
    return screen.evaluate(f"(screen, [limit, parts]) => {{{_TOOLS}{check}}}", [limit, list(parts)])


def small_text(screen, smallest=SMALLEST_TEXT):
    """Text under 12 px, or another size, as it is rendered, in pictures too."""
    return _measure(screen, _TEXT, smallest)


def small_targets(screen, within="*"):
    """Anything to tap that is under 44 px either way, apart from a poker word in a sentence."""
    return _measure(screen, _TARGETS, SMALLEST_TARGET, [within])


def out_of_view(screen, parts=ESSENTIALS):
    """Whatever of these selectors is missing, or is not within the screen's first 560 px."""
    return _measure(screen, _VIEW, IN_VIEW, parts)


def faults(screen, parts=ESSENTIALS):
    """All three checks of a screen's element. Any motion is finished first."""
    return small_text(screen) + small_targets(screen) + out_of_view(screen, parts)
