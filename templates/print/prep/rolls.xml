<body>
  <section class="block-in-roster" bookmark="{{ title }}" level="2">
    <h2>{{ title }}</h2>
    {%- for rolled in rolls %}
      <row gap="6" padding="1 0">
        <p class="accent" width="16" text-align="right"><b>{{ rolled.roll }}</b></p>
        <p>{{ rolled.text }}</p>
      </row>
    {%- endfor %}
  </section>
</body>
