# Keeps a share of each kind of lesson, evenly spread. The fields are split at quotation marks.
BEGIN { FS = "\"" }
{
    group = $4 " " $8
    share = 0.5
    if (group == "rule_pairs rule") share = 0.35
    if (group == "rule_pairs reply") share = 0.04
    if (group == "generated rule") share = 0.05
    if (group == "steering reply") share = 0.35
    if (group == "shell reply" || $8 == "pinned_reply") share = 0.7
    if ($8 == "outcome" && $4 !~ /^(steering|directives)/) share = 0.25
    if ((owed[group] += share) >= 1) {
        owed[group]--
        print
    }
}
