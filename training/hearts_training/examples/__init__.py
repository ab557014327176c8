"""Networks for `network.factory`. Each file stands alone, to be copied and changed."""
