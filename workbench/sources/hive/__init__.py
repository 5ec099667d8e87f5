"""Apache Hive and Spark Thrift Server, which both speak the HiveServer2 protocol."""
