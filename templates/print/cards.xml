<document title="{{ title }}" orientation="landscape" margin="24"
          columns="2" rows="2" frame-width="5in" frame-height="3in" cut-marks="true">
  <footer padding="24 0 0">{{<footer_line replay />}}</footer>
</document>
