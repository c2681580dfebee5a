<document title="{{ title }}" margin="28 30 32">
  <footer>{{<footer_line replay />}}</footer>
</document>
