<document title="{{ title }}" margin="56 46 52" columns="2" gap="18">
  <header padding="0 0 14">
    <row border-bottom="0.4 rule" padding="0 0 3">
      <p text-align="left">{{ title | shorten }}</p>
      <p text-align="right" color="accent"><running-head/></p>
    </row>
  </header>
  <footer padding="16 0 0" text-align="center" font-size="9"><page-number/></footer>
</document>
