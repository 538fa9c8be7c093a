"""Loads export folders with Hugging Face `datasets`, and prints each one's rows as it sees them.

Usage: load_exports.py CACHE FOLDER...
"""

import json
import sys

from datasets import load_dataset

for folder in sys.argv[2:]:
    print(json.dumps([row for split in load_dataset(folder, cache_dir=sys.argv[1]).values() for row in split]))
