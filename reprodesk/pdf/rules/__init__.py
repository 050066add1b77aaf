"""The rules that find each part of a paper and suggest answers from it."""
