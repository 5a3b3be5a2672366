# Counts a zip code once in ten minutes, names its city and state, and keeps only the matches.
name: zip-codes
tables:
  zips: {path: zip-codes.csv, key: zip}
input:
  path: visits.jsonl
  time: at
steps:
  - dedup: {key: zip, within: 10m}
  - set:
      city: lookup_hash_map("zips"; .zip; "city")
      state: lookup_hash_map("zips"; .zip; "state")
  - where: .city != null
output:
  path: out
