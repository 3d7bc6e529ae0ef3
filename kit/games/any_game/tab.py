"""With real cards, the chips on the table keep count."""

from kit.tab.keeping import Tab

TAB = Tab()
