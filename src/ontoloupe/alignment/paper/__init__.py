"""The placement method of Khalov and Ataeva (2025, doi 10.5334/dsj-2025-023)."""
