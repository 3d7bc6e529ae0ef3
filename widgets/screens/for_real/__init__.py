"""One phone beside a real deck: it prompts the dealer, keeps the tab, and settles up."""
