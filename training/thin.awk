# Keeps a share of each kind of lesson, evenly spread. `shares` is a list of PATTERN=SHARE, parted by spaces, and the
# first pattern that matches "source/kind" gives the share. The fields are split at quotation marks.
BEGIN { FS = "\""; count = split(shares, entries, " ") }
{
    group = $4 "/" $8
    for (index_ = 1; index_ <= count; index_++) {
        split(entries[index_], entry, "=")
        if (group ~ entry[1]) break
    }
    if ((owed[group] += entry[2]) >= 1) {
        owed[group]--
        print
    }
}
