<document title="{{ title }}" orientation="landscape" margin="36 24 22" columns="3" gap="14">
  <header font-size="11" color="accent">{{ title }}</header>
</document>
