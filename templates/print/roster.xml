<document title="{{ title }}" margin="34 28 32" columns="2" gap="15">
  {% if count > 1 %}<header>{{ title }}</header>{% endif %}
  <footer>{{<footer_line replay />}}</footer>
</document>
