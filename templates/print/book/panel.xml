<body>
  <section class="screen" bookmark="{{ title }}" level="1">{{ text }}</section>
</body>
