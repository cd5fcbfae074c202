"""Fitting Tour's evaluation: `population` plays, `experience` records, `learning` fits."""
